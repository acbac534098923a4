const secret = document.getElementById("secret");
const copySecret = document.getElementById("copy-secret");

secret.select();
copySecret.hidden = !navigator.clipboard; // browsers offer it only over HTTPS and on localhost
copySecret.addEventListener("click", async () => {
  await navigator.clipboard.writeText(secret.value);
  copySecret.textContent = copySecret.dataset.copied;
});
