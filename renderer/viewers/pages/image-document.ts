import { canvasFor, type DocumentPage, type PageGeometry, type PagedDocument, type Pose } from './paged-document.js';

/** PNG, JPEG, GIF, WebP and BMP. SVG can carry scripts, and is shown as text. */
export function isImage(head: Uint8Array): boolean {
  const start = String.fromCharCode(...head.subarray(0, 12));
  const prefixes = ['\x89PNG', '\xff\xd8\xff', 'GIF87a', 'GIF89a'];
  const isBitmap = start.startsWith('BM') && start.slice(6, 10) === '\0\0\0\0';
  return prefixes.some((prefix) => start.startsWith(prefix)) || /^RIFF....WEBP/s.test(start) || isBitmap;
}

/** An image as a document of one page, whose units are its pixels. */
export async function openImage(bytes: Uint8Array<ArrayBuffer>): Promise<PagedDocument> {
  const image = await createImageBitmap(new Blob([bytes])).catch((cause: unknown) => {
    throw new Error('This image is damaged, or too large to draw.', { cause });
  });
  const geometry = ({ scale, rotation }: Pose): PageGeometry => {
    const [across, down] = rotation % 180 === 0 ? [image.width, image.height] : [image.height, image.width];
    const matrix = new DOMMatrix()
      .scale(scale)
      .translate(across / 2, down / 2)
      .rotate(rotation)
      .flipY()
      .translate(-image.width / 2, -image.height / 2);
    return { width: across * scale, height: down * scale, matrix };
  };
  const page: DocumentPage = {
    geometry,
    async draw(pose, area, density) {
      const canvas = canvasFor(area, density);
      const context = canvas.getContext('2d')!;
      const toCanvas = new DOMMatrix().scale(density).translate(-area.left, -area.top);
      context.setTransform(toCanvas.multiply(geometry(pose).matrix).translate(0, image.height).flipY());
      context.imageSmoothingQuality = 'high';
      context.drawImage(image, 0, 0);
      return canvas;
    },
    text: async () => [],
    layText: async () => [],
    release() {},
  };
  return { pageCount: 1, page: async () => page, close: () => image.close() };
}
