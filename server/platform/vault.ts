import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

/**
 * Encrypts what the database or the file store must keep but not reveal. `purpose` names the place,
 * such as `payout details 7`, so that a value copied to another row does not open there.
 */
export interface Vault {
  /** Takes anything that JSON can hold, and gives text for a `text` column. */
  encrypt: (purpose: string, value: unknown) => string;
  decrypt: <Value>(purpose: string, text: string) => Value;
  encryptBytes: (purpose: string, bytes: Uint8Array) => Buffer;
  decryptBytes: (purpose: string, bytes: Buffer) => Buffer;
}

const CIPHER = 'aes-256-gcm';
const [KEY_ID_BYTES, IV_BYTES, TAG_BYTES] = [4, 12, 16];

function keyOf(secret: string): { id: Buffer; key: Buffer } {
  const derived = Buffer.from(hkdfSync('sha256', secret, '', 'footlight vault', 32 + KEY_ID_BYTES));
  return { key: derived.subarray(0, 32), id: derived.subarray(32) };
}

/** The first secret encrypts. Any of them decrypts, so that a key can be replaced. */
export function createVault(secrets: string[]): Vault {
  const keys = secrets.map(keyOf);
  const [current] = keys;
  if (!current) throw new Error('A vault needs a key.');

  const encryptBytes: Vault['encryptBytes'] = (purpose, bytes) => {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, current.key, iv).setAAD(Buffer.from(purpose));
    return Buffer.concat([
      current.id,
      iv,
      cipher.update(bytes),
      cipher.final(),
      cipher.getAuthTag(),
    ]);
  };

  const decryptBytes: Vault['decryptBytes'] = (purpose, bytes) => {
    const key = keys.find(({ id }) => id.equals(bytes.subarray(0, KEY_ID_BYTES)))?.key;
    if (!key) {
      throw new Error(`The key that encrypted "${purpose}" is not in FOOTLIGHT_ENCRYPTION_KEYS.`);
    }
    const bodyStart = KEY_ID_BYTES + IV_BYTES;
    const iv = bytes.subarray(KEY_ID_BYTES, bodyStart);
    const decipher = createDecipheriv(CIPHER, key, iv, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([
      decipher.update(bytes.subarray(bodyStart, -TAG_BYTES)),
      decipher.final(),
    ]);
  };

  return {
    encryptBytes,
    decryptBytes,
    encrypt: (purpose, value) =>
      encryptBytes(purpose, Buffer.from(JSON.stringify(value))).toString('base64url'),
    decrypt: (purpose, text) =>
      JSON.parse(decryptBytes(purpose, Buffer.from(text, 'base64url')).toString()) as never,
  };
}
