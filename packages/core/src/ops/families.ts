import { activation } from "./activation/index.ts";
import { attention } from "./attention/index.ts";
import { control } from "./control/index.ts";
import { convolution } from "./convolution/index.ts";
import type { OperatorFamily } from "./definition.ts";
import { elementwise } from "./elementwise/index.ts";
import { image } from "./image/index.ts";
import { indexing } from "./indexing/index.ts";
import { linear } from "./linear/index.ts";
import { loss } from "./loss/index.ts";
import { microsoft } from "./microsoft/index.ts";
import { ml } from "./ml/index.ts";
import { movement } from "./movement/index.ts";
import { normalization } from "./normalization/index.ts";
import { packed } from "./packed/index.ts";
import { preview } from "./preview/index.ts";
import { quantization } from "./quantization/index.ts";
import { random } from "./random/index.ts";
import { recurrent } from "./recurrent/index.ts";
import { reduction } from "./reduction/index.ts";
import { sampling } from "./sampling/index.ts";
import { sequence } from "./sequence/index.ts";
import { signal } from "./signal/index.ts";
import { microsoftText, text } from "./text/index.ts";
import { training } from "./training/index.ts";

export const families: readonly OperatorFamily[] = [
  elementwise,
  movement,
  reduction,
  activation,
  linear,
  quantization,
  packed,
  random,
  indexing,
  sequence,
  control,
  convolution,
  normalization,
  sampling,
  recurrent,
  attention,
  loss,
  signal,
  text,
  image,
  ml,
  microsoft,
  microsoftText,
  training,
  preview,
];
