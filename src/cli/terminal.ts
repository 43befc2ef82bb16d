import { createColors } from 'picocolors';
import { LARGEST_FILE_BYTES } from '../check/input/files';

export type Colors = ReturnType<typeof createColors>;

interface Output {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  hasColors?(): boolean;
}

export interface Streams {
  readonly stdin: AsyncIterable<Uint8Array | string>;
  readonly stdout: Output;
  readonly stderr: Output;
}

const QUIET_MILLISECONDS = 500;
const CLEAR_LINE = '\r\u001b[K';

export function colorsFor(output: Output): Colors {
  return createColors(output.hasColors?.() ?? false);
}

/** Text from a manifest must not move the cursor. */
export function printable(text: string): string {
  return text.replace(/\t/g, ' ').replace(/\p{Cc}/gu, '\ufffd');
}

/** One line that is rewritten, on a terminal only, once the work has taken a while. */
export function progressOn(output: Output): { show(text: string): void; clear(): void } {
  const start = Date.now();
  let shown = false;
  return {
    show(text) {
      if (!output.isTTY || Date.now() - start < QUIET_MILLISECONDS) return;
      shown = true;
      output.write(`${CLEAR_LINE}${printable(text).slice(0, 78)}`);
    },
    clear() {
      if (shown) output.write(CLEAR_LINE);
    },
  };
}

/** Stops just past the size limit, which the reader then reports. */
export async function readAll(input: Streams['stdin']): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    chunks.push(Buffer.from(chunk));
    size += chunk.length;
    if (size > LARGEST_FILE_BYTES) break;
  }
  return Buffer.concat(chunks);
}
