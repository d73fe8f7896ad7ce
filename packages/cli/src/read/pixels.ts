import {
  ColorSpace,
  ConfigurationFiles,
  type IMagickImage,
  initializeImageMagick,
  MagickImage,
  MagickReadSettings,
} from "@imagemagick/magick-wasm";
import type { ImagePixels } from "@sardonyx/core";
import { fail, messageOf } from "@sardonyx/core/kit";
import { readMagickBinary } from "./magick-binary.ts";

// ImageMagick tells a format by its content, and knows many that are scripts rather than pictures.
const configuration = ConfigurationFiles.default;
configuration.policy.data = `<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read|write" pattern="{PNG,JPEG,WEBP,GIF,BMP,BMP2,BMP3,TIFF}"/>
  <policy domain="resource" name="memory" value="2GiB"/>
  <policy domain="resource" name="disk" value="0"/>
</policymap>`;
await initializeImageMagick(readMagickBinary(), configuration);

/** libjpeg only warns of these, and makes up the pixels that it lacks. */
const LOST_PIXELS = /premature end|bad (Huffman|arithmetic) code|instead of RST/i;

/** These are taken as they are stored. Converting linear ones would change the numbers that a model was trained on. */
const PLAIN_SPACES: readonly ColorSpace[] = [ColorSpace.sRGB, ColorSpace.RGB, ColorSpace.Gray, ColorSpace.LinearGray];

function readFirstFrame(image: IMagickImage, bytes: Uint8Array): void {
  const warnings: Error[] = [];
  image.onWarning = ({ error }) => warnings.push(error, ...error.relatedErrors);
  try {
    image.read(bytes, new MagickReadSettings({ frameIndex: 0, frameCount: 1 }));
    const loss = warnings.find(({ message }) => LOST_PIXELS.test(message));
    if (loss !== undefined) throw loss;
  } catch (error) {
    const [cause] = messageOf(error).split(/ [`@]/);
    if (/NoDecodeDelegate|NotAuthorized|security policy/i.test(cause))
      fail("StdError", "The picture is not PNG, JPEG, WebP, GIF, BMP or TIFF, whatever its name says.", error);
    fail("StdError", `The picture is damaged, cut short or too large: ${cause}.`, error);
  }
}

/** RGBA bytes, turned as EXIF says. The content tells the format, as pictures often have the wrong extension. */
export function decodePixels(bytes: Uint8Array, note: (text: string) => void): ImagePixels {
  const image = MagickImage.create();
  try {
    readFirstFrame(image, bytes);
    if (image.depth > 8) note(`Its ${image.depth}-bit channels are rounded to 8 bits. To keep them, give a .npy file.`);
    image.autoOrient();
    if (!PLAIN_SPACES.includes(image.colorSpace)) image.colorSpace = ColorSpace.sRGB;
    const { width, height } = image;
    const data = image.getPixels((pixels) => pixels.toByteArray(0, 0, width, height, "RGBA"));
    return { width, height, data: data ?? fail("StdError", `A picture of ${width} by ${height} pixels is too large.`) };
  } finally {
    image.dispose();
  }
}
