/** Tells a screen reader what has just happened, through the live region of every page. */

const LINGER_MS = 7000;

export function announce(text: string): void {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer")?.append(line);
  setTimeout(() => line.remove(), LINGER_MS);
}
