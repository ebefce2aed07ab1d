/** The steps of a training pass in plain doubles. Maps are `{ grid, columns, cells }`, with an array for each cell. */
export function referencePass(tensors) {
  const zeros = (grid, columns) => ({
    grid,
    columns,
    cells: Array.from({ length: grid.images * grid.width * grid.height }, () => Array(columns).fill(0)),
  });

  function convolve(layer, { grid, columns, cells }, { size, stride = 1, dilation = 1, outputs }) {
    const [width, height] = [Math.ceil(grid.width / stride), Math.ceil(grid.height / stride)];
    const output = zeros({ ...grid, width, height }, outputs);
    const shift = size === 3 ? dilation : 0;
    output.cells.forEach((sums, cell) => {
      const [image, row] = [Math.floor(cell / width / height), Math.floor(cell / width) % height];
      for (let tap = 0; tap < size * size; tap++) {
        const x = (cell % width) * stride + (tap % size) * dilation - shift;
        const y = row * stride + Math.floor(tap / size) * dilation - shift;
        if (x < 0 || x >= grid.width || y < 0 || y >= grid.height) continue;
        cells[(image * grid.height + y) * grid.width + x].forEach((value, channel) => {
          const first = (tap * columns + channel) * outputs;
          for (let out = 0; out < outputs; out++) sums[out] += value * tensors[`${layer}.weights`][first + out];
        });
      }
    });
    return output;
  }

  function activate(layer, input, addend) {
    const output = zeros(input.grid, input.columns);
    for (let column = 0; column < input.columns; column++) {
      const meanOf = (term) => input.cells.reduce((sum, cell) => sum + term(cell[column]), 0) / input.cells.length;
      const mean = meanOf((value) => value);
      const deviation = Math.sqrt(meanOf((value) => (value - mean) ** 2) + 1e-5);
      const [gain, shift] = [tensors[`${layer}.gains`][column], tensors[`${layer}.shifts`][column]];
      input.cells.forEach((cell, at) => {
        const normalised = (gain * (cell[column] - mean)) / deviation + shift;
        output.cells[at][column] = Math.max(0, normalised + (addend?.cells[at][column] ?? 0));
      });
    }
    return output;
  }

  function addInto(target, source, { from, to, factor }) {
    from.forEach((cell, link) =>
      source.cells[cell].forEach((value, column) => (target.cells[to[link]][column] += factor * value)),
    );
    return target;
  }

  return { zeros, convolve, activate, addInto };
}

export function referenceMaps({ rows, columns, values }, grid) {
  const cells = Array.from({ length: rows }, (_, row) => [...values.subarray(row * columns, (row + 1) * columns)]);
  return { grid, columns, cells };
}
