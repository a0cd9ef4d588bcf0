// A link carries its study after the #, which a browser sends to no server.
import { strToU8, zlibSync } from "fflate";
import { packed, type Study, unpacked } from "./study";

const marker = "#study=";

/** A link is a few kilobytes, and could unpack to gigabytes. */
function atMost(bytes: number) {
  let left = bytes;
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((left -= chunk.length) < 0) throw new RangeError(`it unpacks to more than ${bytes / 2 ** 20} MiB`);
      output.enqueue(chunk);
    },
  });
}

export const isLink = (text: string): boolean => /^\S*#study=\S*$/.test(text.trim());

/** It does not wait for anything, since Safari lets a page copy only within the click's own turn. */
export function linkTo(study: Study): string {
  const base64 = btoa(
    Array.from(zlibSync(strToU8(JSON.stringify(packed(study)))), (byte) => String.fromCharCode(byte)).join(""),
  );
  return (
    location.href.replace(/#.*/, "") + marker + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

/** Throws, with the reason. */
export async function studyIn(link: string, mostBytes: number): Promise<Study> {
  const parts: Uint8Array[] = [];
  let json: unknown;
  try {
    const base64 = link
      .slice(link.indexOf(marker) + marker.length)
      .trim()
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    const stream = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"));
    await stream.pipeThrough(atMost(mostBytes)).pipeTo(
      new WritableStream({
        write: (part) => {
          parts.push(part);
        },
      }),
    );
    json = JSON.parse(await new Blob(parts as BlobPart[]).text());
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is damaged, or was cut short when it was copied");
  }
  return unpacked(json);
}
