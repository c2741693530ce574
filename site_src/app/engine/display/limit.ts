/** As `MAX_IMAGE_BYTES` in `lembar/base/limits.py`. */
export const MOST_UNPACKED_BYTES = 400_000_000;
/** What the worker posts when a stream has gone past that. */
export const INFLATES_TOO_FAR = "inflates too far";
