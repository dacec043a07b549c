import { writeSync } from 'node:fs';
import type { Duplex } from 'node:stream';

/** Node does not document `_handle`. Where it has no descriptor, as on Windows, nothing is lost but speed. */
type Line = Duplex & { encrypted?: boolean; _handle?: { fd?: number } | null };

/**
 * Like `socket.write`, but hands the bytes straight to the kernel if nothing is waiting. That spares
 * the request object and the callback that a stream makes for each write, of which a line said in
 * a large room needs thousands.
 */
export function writeNow(socket: Line, bytes: Buffer): void {
  const isClear = socket.writable && socket.writableLength === 0 && !socket.encrypted;
  const fd = isClear ? (socket._handle?.fd ?? -1) : -1;
  let written = 0;
  try {
    if (fd >= 0) written = writeSync(fd, bytes);
  } catch {
    // The kernel's buffer is full or the line is broken, and the stream knows what to do about both.
  }
  if (written < bytes.length) socket.write(bytes.subarray(written));
}
