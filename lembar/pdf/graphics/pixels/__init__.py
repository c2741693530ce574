"""Image processing, on numpy. Importing a module of this package downloads numpy in the browser.

There numpy has no SIMD. An operation takes about as long for each element whatever its width, a
gather takes eight times that, and broadcasting over a pixel's four channels takes longer still.
So the code here moves whole rows, does sums on several bytes of a word at once (`lanes`), and
works in strips that stay in the cache and keep the heap small.
"""
