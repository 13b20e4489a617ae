document.body.textContent = "Atlan";
