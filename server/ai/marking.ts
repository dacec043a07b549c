import sharp from 'sharp';

const SIDE = 1024;
/** Its letters are drawn, as a server may have no fonts. */
const BADGE = Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="84" height="64">
  <rect width="68" height="48" rx="10" fill-opacity=".75"/>
  <path d="M14 36 25 12l11 24M18 28h14M50 12v24" fill="none" stroke="#fff" stroke-width="5"
    stroke-linecap="round" stroke-linejoin="round"/></svg>`);

/** A JPEG with "AI" in its corner. */
export const withBadge = (picture: Uint8Array): Promise<Buffer> =>
  sharp(picture)
    .resize(SIDE, SIDE, { fit: 'inside', withoutEnlargement: true })
    .flatten()
    .composite([{ input: BADGE, gravity: 'southeast' }])
    .jpeg({ quality: 90 })
    .toBuffer();

const XMP = Buffer.from(
  'http://ns.adobe.com/xap/1.0/\0<x:xmpmeta xmlns:x="adobe:ns:meta/">' +
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" ' +
    'xmlns:Iptc4xmpExt="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" ' +
    'Iptc4xmpExt:DigitalSourceType="http://cv.iptc.org/newscodes/digitalsourcetype/trainedAlgorithmicMedia"/>' +
    '</rdf:RDF></x:xmpmeta>',
);

/** Adds IPTC's mark for generated media, which review's processing would have stripped. */
export function withMetadata(jpeg: Buffer): Buffer {
  const header = Buffer.from([0xff, 0xe1, 0, 0]);
  header.writeUInt16BE(XMP.length + 2, 2);
  return Buffer.concat([jpeg.subarray(0, 2), header, XMP, jpeg.subarray(2)]);
}
