// Keeps a canvas showing a layer. While the view moves, the last picture is slid and stretched; the next is drawn
// off screen in slices of a few milliseconds, so that the page never waits for it.
import { encloses, ringsOf, shapesMeeting } from '../../core/audit/portable/map-outlines.js';
import { PAPER } from './looks.js';
import { SIGN_RADIUS, paint, sizeOf, type Painting, type View } from './paint.js';

const SLICE_MS = 10;
const SETTLE_MS = 80;

interface Picture {
  readonly image: OffscreenCanvas;
  readonly painting: Painting;
  readonly view: View;
  readonly ratio: number;
  readonly signed: readonly number[];
}

export class MapSurface {
  private picture?: Picture;
  private job = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  show(painting: Painting, view: View, width: number, height: number): void {
    const { canvas } = this;
    const ratio = window.devicePixelRatio;
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    if (this.picture?.painting.parcels !== painting.parcels) this.picture = undefined;
    canvas.dataset.drawn = 'false';
    this.present(view, ratio);
    const job = ++this.job;

    const draw = async (): Promise<void> => {
      if (job !== this.job) return;
      const context = new OffscreenCanvas(across, down).getContext('2d', { alpha: false, willReadFrequently: true })!;
      context.scale(ratio, ratio);
      const steps = paint(context, painting, view, width, height);
      let step = steps.next();
      for (let sliceStart = performance.now(); !step.done; step = steps.next()) {
        // A canvas only notes what it is told; reading a pixel makes it do the work within this slice.
        context.getImageData(0, 0, 1, 1);
        if (performance.now() - sliceStart < SLICE_MS) continue;
        await new Promise((resume) => setTimeout(resume));
        if (job !== this.job) return;
        sliceStart = performance.now();
      }
      this.picture = { image: context.canvas, painting, view, ratio, signed: step.value };
      this.present(view, ratio);
      canvas.dataset.drawn = 'true';
    };
    setTimeout(() => void draw(), this.picture?.painting === painting ? SETTLE_MS : 0);
  }

  stop(): void {
    this.job++;
  }

  /** The parcel at a point of the map: one whose sign is there, or else the smallest that holds it. */
  parcelAt(x: number, y: number): number | undefined {
    if (!this.picture) return undefined;
    const { painting, signed, view } = this.picture;
    const { parcels } = painting;
    const { boxes } = parcels;
    const distance = (shape: number): number =>
      Math.hypot(
        (boxes[4 * shape] + boxes[4 * shape + 2]) / 2 - x,
        (boxes[4 * shape + 1] + boxes[4 * shape + 3]) / 2 - y,
      );
    return (
      signed.findLast((shape) => distance(shape) * view.scale <= SIGN_RADIUS) ??
      shapesMeeting(parcels, [x, y, x, y])
        .sort((one, other) => sizeOf(parcels, one) - sizeOf(parcels, other))
        .find((shape) => encloses(ringsOf(parcels, shape), x, y))
    );
  }

  private present(view: View, ratio: number): void {
    const context = this.canvas.getContext('2d', { alpha: false })!;
    context.fillStyle = PAPER;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (!this.picture) return;
    const { image, view: old } = this.picture;
    const stretch = (view.scale * ratio) / (old.scale * this.picture.ratio);
    const [x, y] = [(old.x - view.x) * view.scale * ratio, (old.y - view.y) * view.scale * ratio];
    context.drawImage(image, Math.round(x), Math.round(y), image.width * stretch, image.height * stretch);
  }
}
