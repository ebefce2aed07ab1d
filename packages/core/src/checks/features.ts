import type { DenseFeatures, DescriptorForm, Features, MaskedFeatures, Matrix } from '../data/features';
import type { CheckContext } from './context';
import {
  checkArray,
  checkCount,
  checkFunction,
  checkMatrix,
  checkObject,
  checkSize,
  FINITE,
  FRACTION,
  idsBelow,
} from './values';

export function formOf(features: Features): DescriptorForm {
  if ('describe' in features) return 'masked';
  return 'vectors' in features ? 'dense' : 'regional';
}

async function checkDense(features: DenseFeatures, context: CheckContext): Promise<DenseFeatures> {
  const { vectors, pixels, evidence, summary } = features;
  const { width, height } = await context.get('view');
  checkMatrix('result.vectors', vectors, FINITE);
  context.checkSteady(vectors.columns);
  checkArray('result.pixels', pixels, Int32Array, [vectors.rows, 'vector'], idsBelow(width * height));
  if (evidence) {
    const cells = checkSize('result.evidence', evidence);
    const { scores, before } = evidence;
    for (const [name, matrix] of Object.entries(before ? { scores, before } : { scores }))
      checkMatrix(`result.evidence.${name}`, matrix, FRACTION, cells, [context.classes.length, 'class']);
  }
  const [cells] = features.grid ? checkSize('result.grid', features.grid) : [vectors.rows];
  if (cells !== vectors.rows) throw new Error(`result.grid has ${cells} cells for ${vectors.rows} vectors.`);
  if (features.patches && !features.grid) throw new Error('result.patches is set, and there is no result.grid.');
  if (summary) checkArray('result.summary', summary, Float32Array, [summary.length, 'value'], FINITE);
  return features;
}

function checkMasked(features: MaskedFeatures, context: CheckContext): MaskedFeatures {
  const { columns } = features;
  checkCount('result.columns', columns);
  context.checkSteady(columns);
  checkFunction('result.describe', features.describe);
  const describe = context.guard((region: number) => {
    const vectors = features.describe(region);
    checkMatrix(`describe(${region})`, vectors, FINITE, undefined, [columns, 'of result.columns']);
    return vectors;
  });
  return { columns, describe };
}

async function checkRegional(features: Matrix, context: CheckContext): Promise<Matrix> {
  checkMatrix('result', features, FINITE, [(await context.get('regions')).count, 'region']);
  context.checkSteady(features.columns);
  return features;
}

export async function checkFeatures(form: DescriptorForm, result: Features, context: CheckContext): Promise<Features> {
  checkObject('result', result);
  if (form === 'dense') return checkDense(result as DenseFeatures, context);
  if (form === 'masked') return checkMasked(result as MaskedFeatures, context);
  return checkRegional(result as Matrix, context);
}
