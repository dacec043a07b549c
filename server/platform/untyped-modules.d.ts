declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file, or returns false if another holds it. */
  export function tryLock(descriptor: number): boolean;
}

declare module 'web-push' {
  /** Encrypts and signs a push message, and sends nothing. */
  export function generateRequestDetails(
    subscription: { endpoint: string; keys: { p256dh: string; auth: string } },
    payload: string,
    options: {
      vapidDetails: { subject: string; publicKey: string; privateKey: string };
      TTL: number;
    },
  ): { headers: Record<string, string>; body: Uint8Array<ArrayBuffer> };
}
