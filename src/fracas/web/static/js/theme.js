// A plain script, not a module, so that it runs before the first paint.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const preferred = () => (system.matches ? "dark" : "light");
  const page = document.documentElement.dataset;
  const apply = () => (page.theme = localStorage.getItem("fracas.theme") ?? preferred());
  apply();
  system.addEventListener("change", apply);
  addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    const other = page.theme === "dark" ? "light" : "dark";
    if (other === preferred()) localStorage.removeItem("fracas.theme");
    else localStorage.setItem("fracas.theme", other);
    apply();
  });
}
