import { DepthcutError } from '@depthcut/core/internal';

/** A byte offset into the kernels' memory. */
export type Address = number;

type TypedArray = ArrayBufferView & ArrayLike<number>;

interface ArrayType<Array> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Array;
}

const PAGE_BYTES = 65_536;
/** Blocks start on cache lines, and a kernel may read or write this many bytes past a block's end. */
const SLACK_BYTES = 64;

/** This thread's one WebAssembly memory, which the kernels of all packages share. */
export const memory = createMemory();

let top = SLACK_BYTES;

function createMemory(): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 16 });
  } catch (cause) {
    throw new DepthcutError(
      'WebAssembly cannot reserve its memory. Under "ulimit -v", give Node --disable-wasm-trap-handler.',
      { cause },
    );
  }
}

function grow(bytes: number): void {
  try {
    memory.grow(Math.ceil(bytes / PAGE_BYTES) + 64);
  } catch (cause) {
    throw new DepthcutError(
      `Out of memory: a thread cannot have the ${Math.ceil(top / 1e6)} MB of scratch space that this needs. ` +
        'Use a smaller frame or, under "ulimit -v", fewer workers.',
      { cause },
    );
  }
}

function reserve(bytes: number): Address {
  const address = top;
  top += (Math.ceil(bytes / SLACK_BYTES) + 1) * SLACK_BYTES;
  const missing = top - memory.buffer.byteLength;
  if (missing > 0) grow(missing);
  return address;
}

const arena = {
  /** Room for `count` values of `bytesEach`, holding anything. */
  allocate(count: number, bytesEach = 4): Address {
    return reserve(count * bytesEach);
  },

  zeros(count: number, bytesEach = 4): Address {
    const address = reserve(count * bytesEach);
    new Uint8Array(memory.buffer, address, top - address).fill(0);
    return address;
  },

  /** Copies an array in. */
  put(array: TypedArray): Address {
    const address = reserve(array.byteLength);
    arena.write(address, array);
    return address;
  },

  write(address: Address, array: TypedArray): void {
    new Uint8Array(memory.buffer).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  },

  /** A window on the memory. It dies at the next allocation, which may move the memory. */
  view<Array>(type: ArrayType<Array>, address: Address, count: number): Array {
    return new type(memory.buffer, address, count);
  },

  /** Copies an array out. */
  take<Array extends { slice(): unknown }>(type: ArrayType<Array>, address: Address, count: number): Array {
    return arena.view(type, address, count).slice() as Array;
  },
};

export type Arena = typeof arena;

/** Runs synchronous `work` with scratch memory, all of which is given back when it returns. Calls may nest. */
export function withArena<Result>(work: (arena: Arena) => Result): Result {
  const mark = top;
  try {
    return work(arena);
  } finally {
    top = mark;
  }
}
