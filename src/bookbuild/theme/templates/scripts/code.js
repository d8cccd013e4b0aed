// A button that copies each block of code.
// From a Python session only the commands are copied, without their prompts and answers.
const commands = (code) => (code.startsWith(">>> ") ? code.match(/(?<=^(>>>|\.{3}) ).*/gm).join("\n") : code.trimEnd());
for (const block of navigator.clipboard ? all("div.highlight") : []) {
  if (block.closest(".output")) continue;
  const button = block.appendChild(document.createElement("button"));
  Object.assign(button, { className: "copy-code", textContent: "Copy", ariaLive: "polite" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(commands(block.querySelector("pre").textContent));
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}
