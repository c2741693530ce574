// An operation takes the bytes of each file, and the options, and yields the bytes of each output.

globalThis.serve = (operations) => {
  globalThis.onmessage = async ({ data: { operation, options, files } }) => {
    try {
      const inputs = await Promise.all(files.map((file) => file.bytes()));
      const blobs = [];
      for await (const bytes of operations[operation](inputs, options)) {
        blobs.push(new Blob([bytes]));
      }
      postMessage(blobs);
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
  postMessage("ready");
};

globalThis.indicesFrom = (first, count) => Array.from({ length: count }, (_, at) => first + at);
