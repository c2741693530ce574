/** As much of a page as the workspace looks at. */

import "../../site_src/app/engine/polyfills";

Object.assign(globalThis, {
  document: { documentElement: { dataset: {} }, body: { dataset: {} } },
  location: new URL("https://example.test/"),
  addEventListener() {},
});
