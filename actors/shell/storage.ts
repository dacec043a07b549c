// Storage throws when it is blocked or full. The site then works without remembering.

export function recall(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`footlight.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`footlight.${name}`, JSON.stringify(value));
  } catch {
    return;
  }
}
