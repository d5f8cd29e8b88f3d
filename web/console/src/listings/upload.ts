import { Failure } from '../kit/failure';

/** The API's limit, and the largest size that the server keeps. */
const mostBytes = 1_500_000;
const [widest, tallest] = [1280, 3840];

/** Best first. Those that keep transparency are tried only for a file that may have some. */
const clearFormats = [{ type: 'image/png' }, { type: 'image/webp', quality: 0.9 }];
const photoFormats = [0.92, 0.75, 0.5].map((quality) => ({ type: 'image/jpeg', quality }));

/** Decodes a picture, turned as its camera noted, and draws it no larger than the server would keep it. */
async function draw(file: File): Promise<OffscreenCanvasRenderingContext2D> {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Failure({ field: 'base64', reason: 'NOT_A_PICTURE' });
  });
  const scale = Math.min(1, widest / picture.width, tallest / picture.height);
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  const context = new OffscreenCanvas(scaled(picture.width), scaled(picture.height)).getContext('2d');
  if (!context) throw new Failure({ code: 'BROWSER' });
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height);
  picture.close();
  return context;
}

/** JPEG would make what is transparent black. */
function putOnWhite(context: OffscreenCanvasRenderingContext2D): void {
  context.globalCompositeOperation = 'destination-over';
  context.fillStyle = 'white';
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

async function base64Of(blob: Blob): Promise<string> {
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

/** Makes any picture that the browser can read, such as a phone's photo of 8 MB, into one that the API takes. */
export async function prepareUpload(file: File): Promise<string> {
  const context = await draw(file);
  for (const format of file.type === 'image/jpeg' ? photoFormats : [...clearFormats, ...photoFormats]) {
    if (format.type === 'image/jpeg') putOnWhite(context);
    const blob = await context.canvas.convertToBlob(format);
    if (blob.size <= mostBytes) return base64Of(blob);
  }
  throw new Failure({ field: 'base64', reason: 'PICTURE_TOO_LARGE', details: { most: mostBytes } });
}
