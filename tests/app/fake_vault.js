/** Storage that a test can look into, and that outlasts a reload. */

export const sealed = new Map();

export const hasVault = () => sealed.size > 0;
export const seal = async (name, content) => void sealed.set(name, content);
export const unseal = async (name) => sealed.get(name) ?? Promise.reject(new Error("Not there"));
export const emptyVault = async () => sealed.clear();

export async function keepOnly(names) {
  for (const name of sealed.keys()) if (!names.includes(name)) sealed.delete(name);
  return [...sealed.keys()];
}
