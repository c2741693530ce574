/** For workers. What a library logs may quote a document, and agents read the console. */
export function silenceConsole(): void {
  for (const level of ["debug", "error", "info", "log", "warn"] as const) console[level] = () => {};
  addEventListener("unhandledrejection", (event) => event.preventDefault());
}
