/** Offers the browser's language, on arrival from outside. The page never changes by itself. */
export function offerLanguage(): void {
  if (document.referrer.startsWith(location.origin)) return;
  const primary = (code: string) => code.toLowerCase().split("-")[0];
  const offers = [...document.querySelectorAll<HTMLElement>(".language-offer")];
  const ours = [document.documentElement, ...offers];
  const [best] = navigator.languages.flatMap(
    (wanted) => ours.find(({ lang }) => primary(lang) === primary(wanted)) ?? [],
  );
  if (!best || !offers.includes(best)) return;
  best.hidden = false;
  best.querySelector("button")?.addEventListener("click", () => best.remove());
}
