// Gives each field of a Cite control a copy button. Without this script the text can be selected.

for (const control of document.querySelectorAll(".cite details")) {
  const status = document.createElement("span");
  status.className = "visually-hidden";
  status.setAttribute("role", "status");
  control.append(status);

  for (const field of control.querySelectorAll(".cite-field")) {
    const [label, value] = field.children;
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = "Copy";
    button.setAttribute("aria-label", `Copy ${label.textContent}`);
    label.after(button);

    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(value.textContent);
        button.textContent = "Copied";
        status.textContent = `${label.textContent} copied.`;
      } catch {
        // Browsers keep the clipboard from pages that are not served over HTTPS.
        getSelection().selectAllChildren(value);
        button.textContent = "Selected";
        status.textContent = `${label.textContent} selected, for you to copy.`;
      }
      setTimeout(() => {
        button.textContent = "Copy";
        status.textContent = "";
      }, 2000);
    });
  }
}
