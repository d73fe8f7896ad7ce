import { loadModel } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

export async function POST(request) {
  try {
    const model = await loadModel(digitsModel, await request.json());
    const { data } = (await model.infer({ image: sampleDigit })).probabilities;
    return Response.json(data.indexOf(Math.max(...data)));
  } catch (error) {
    return Response.json(`${error.name}: ${error.message}`);
  }
}
