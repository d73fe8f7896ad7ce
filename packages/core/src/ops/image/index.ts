import { type Fact, tensorFact } from "../../graph/index.ts";
import type { OperatorFamily, RuleContext } from "../definition.ts";

function imageDecoderRule({ attributes }: RuleContext): Fact[] {
  const channels = attributes.choice("pixel_format", ["RGB", "BGR", "Grayscale"]) === "Grayscale" ? 1 : 3;
  return [tensorFact("uint8", [null, null, channels])];
}

/** ImageDecoder has no kernel: codecs for its seven formats would outweigh the rest of core. */
export const image: OperatorFamily = { domain: "", operators: { ImageDecoder: imageDecoderRule }, kernels: {} };
