// Small ONNX graphs, written straight as protobuf. The numbers are those of the fields in onnx.proto.
const [FLOAT, INT64] = [1, 7];
const [INT_ATTRIBUTE, INTS_ATTRIBUTE] = [2, 7];

function varint(value) {
  const bytes = [];
  for (let rest = BigInt.asUintN(64, BigInt(value)); bytes.length === 0 || rest > 0n; rest >>= 7n) {
    bytes.push(Number(rest & 127n) | (rest > 127n ? 128 : 0));
  }
  return Buffer.from(bytes);
}

/** A message from its fields by number. An array repeats a field. */
function message(fields) {
  const encode = (number, value) =>
    typeof value === 'number'
      ? [varint(number << 3), varint(value)]
      : [varint((number << 3) | 2), varint(Buffer.byteLength(value)), Buffer.from(value)];
  return Buffer.concat(
    Object.entries(fields).flatMap(([number, values]) => [values].flat().flatMap((value) => encode(+number, value))),
  );
}

function node(operator, inputs, output, attributes = {}) {
  const attribute = ([name, value]) =>
    message(
      Array.isArray(value) ? { 1: name, 8: value, 20: INTS_ATTRIBUTE } : { 1: name, 3: value, 20: INT_ATTRIBUTE },
    );
  return message({ 1: inputs, 2: output, 4: operator, 5: Object.entries(attributes).map(attribute) });
}

function tensorInfo(name, shape?) {
  const dimensions = shape?.map((length) => message(typeof length === 'number' ? { 1: length } : { 2: length }));
  const tensor = message({ 1: FLOAT, 2: shape ? message({ 1: dimensions }) : [] });
  return message({ 1: name, 2: message({ 1: tensor }) });
}

function model(inputShape, nodes, outputs, constants = []) {
  const inputs = tensorInfo('image', inputShape);
  const graph = message({ 1: nodes, 2: 'test', 5: constants, 11: inputs, 12: outputs.map((name) => tensorInfo(name)) });
  return message({ 1: 8, 7: graph, 8: message({ 2: 17 }) });
}

export const PATCH = 4;
const ANY_SIZE = [1, 3, 'height', 'width'];
const patchMeans = (input) =>
  node('AveragePool', [input], 'map', { kernel_shape: [PATCH, PATCH], strides: [PATCH, PATCH] });

/** The first four give the mean colour of each patch, as one kind of backbone lays out its features. */
export const GRAPHS = {
  convolutional: model(ANY_SIZE, [patchMeans('image')], ['map']),
  'fixed-size': model([1, 3, 48, 64], [patchMeans('image')], ['map']),
  'channels-last': model(
    ['batch', 'height', 'width', 3],
    [
      node('Transpose', ['image'], 'planes', { perm: [0, 3, 1, 2] }),
      patchMeans('planes'),
      node('Transpose', ['map'], 'cells', { perm: [0, 2, 3, 1] }),
    ],
    ['cells'],
  ),
  transformer: model(
    ANY_SIZE,
    [
      patchMeans('image'),
      node('Reshape', ['map', 'flat'], 'rows'),
      node('Transpose', ['rows'], 'patches', { perm: [0, 2, 1] }),
      node('ReduceMax', ['patches'], 'classToken', { axes: [1] }),
      node('Concat', ['classToken', 'patches'], 'tokens', { axis: 1 }),
    ],
    ['tokens'],
    [message({ 1: 3, 2: INT64, 7: [1, 3, -1], 8: 'flat' })],
  ),
  classifier: model(
    ANY_SIZE,
    [patchMeans('image'), node('ReduceMean', ['map'], 'logits', { axes: [2, 3], keepdims: 0 })],
    ['logits', 'map'],
  ),
  text: model([1, 'words'], [node('Identity', ['image'], 'same')], ['same']),
};
