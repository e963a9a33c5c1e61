// What this browser remembers. Where storage is blocked, it lasts as long as the page.
const fallback = new Map();

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`orelog:${key}`)) ?? fallback.get(key) ?? null;
  } catch {
    return fallback.get(key) ?? null;
  }
}

export function remember(key, value) {
  fallback.set(key, value);
  try {
    if (value === null) localStorage.removeItem(`orelog:${key}`);
    else localStorage.setItem(`orelog:${key}`, JSON.stringify(value));
  } catch {
    // The fallback has it.
  }
}

// Forgets everything whose key has this text in it.
export function forget(text) {
  let keys = [...fallback.keys()];
  try {
    keys = [...keys, ...Object.keys(localStorage).map((key) => key.replace(/^orelog:/, ""))];
  } catch {
    // The fallback has them all.
  }
  for (const key of keys) if (key.includes(text)) remember(key, null);
}
