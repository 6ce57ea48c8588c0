// The browser's half of UploadButton. It sends the chosen file to Python, and keeps no copy.
const PIECE = 1_000_000; // bytes. A server may close the connection on a large message.

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button widget-upload",
    textContent: "Upload a picture",
    onclick: () => input.click(),
  });
  input.style.display = "none";
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    const data = await file.arrayBuffer();
    for (let start = 0; start < Math.max(size, 1); start += PIECE) {
      model.send({ name, size, start }, undefined, [data.slice(start, start + PIECE)]);
    }
    input.value = ""; // so that the same file can be chosen again
  };
  el.append(button, input);
}

export default { render };
