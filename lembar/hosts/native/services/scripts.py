"""A form's scripts, in pdf.js's sandbox on QuickJS, which gives them no file and no network."""

import json
import re
from typing import Any

from lembar.hosts.native.packages import extra, package_folder

_MOST_BYTES = 256_000_000
# What pdf.js's own host does in a browser, but for timers, which never fire here.
_HOST = """
(start, form, events) => {
  const replies = [];
  globalThis.callExternalFunction = (name, [value]) => {
    if (name === "send") replies.at(-1).push(value);
    if (name === "alert") replies.at(-1).push({ alert: value });
    return null;
  };
  (0, eval)(start);
  const call = pdfjsScripting.initSandbox({ data: form });
  for (const event of events) {
    replies.push([]);
    call("dispatchEvent", event);
  }
  return JSON.stringify(replies);
}
"""


def run(form: dict[str, Any], events: list[dict[str, Any]], seconds: float) -> Any:
    quickjs = extra("quickjs", "scripts", package="quickjs-ng")
    module = (package_folder("pdfjs-dist") / "build/pdf.sandbox.mjs").read_text("utf-8")
    (start,) = re.findall(r'const code = \[(".*")\];', module)
    context = quickjs.Context()
    context.set_time_limit(seconds)
    context.set_memory_limit(_MOST_BYTES)
    return json.loads(context.eval(f"({_HOST})({start}, {json.dumps(form)}, {json.dumps(events)})"))
