// The calls of kernel/api.py and proof/api.py on WebAssembly, for engine/browser.py.

const PAGE = 1 << 16;
const [STACK_TOP, REQUEST, BLOCK] = [8, 8, 32].map((pages) => pages * PAGE); // a network is a request

/**
 * A module's calls, on new memory that ends with a block of zeroes.
 * @param {WebAssembly.Module} module
 * @param {number} size Of the block.
 */
function withBlock(module, size) {
  const memory = new WebAssembly.Memory({ initial: Math.ceil((BLOCK + size) / PAGE) });
  const stack = new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP);
  const { exports } = new WebAssembly.Instance(module, { env: { __linear_memory: memory, __stack_pointer: stack } });
  const calls = /** @type {Record<string, (...numbers: (number | bigint)[]) => bigint>} */ (exports);
  return { calls, bytes: new Uint8Array(memory.buffer) };
}

/**
 * A function that gives the checker's calls on a new block, or false if there is no memory for it.
 * @param {WebAssembly.Module} module
 */
export function checkerOf(module) {
  return (/** @type {number} */ size, /** @type {{toJs(): Uint8Array}} */ firstBytes) => {
    try {
      const { calls, bytes } = withBlock(module, size);
      bytes.set(firstBytes.toJs(), BLOCK);
      return {
        /** @type {(entry: string, number: number) => number} */
        call: (entry, number) => Number(calls[entry](BLOCK, BigInt(number))),
        /** @param {number} length */
        read: (length) => bytes.subarray(BLOCK, BLOCK + length),
      };
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  };
}

/** @param {WebAssembly.Module} module */
export function kernelOf(module) {
  let { calls, bytes } = withBlock(module, 0);
  return {
    /** @param {number} size */
    allocate(size) {
      try {
        ({ calls, bytes } = withBlock(module, size));
        return true;
      } catch {
        return false;
      }
    },
    /** @type {(size: number, request: {toJs(): Uint8Array}, spaces: number, build: number) => number} */
    start(size, request, spaces, build) {
      bytes.subarray(REQUEST, BLOCK).set(request.toJs());
      calls.set_rules(BigInt(spaces), BigInt(build));
      return Number(calls.start(BLOCK, BigInt(size), REQUEST));
    },
    /** @param {number} nodes */
    run: (nodes) => Number(calls.run(BLOCK, BigInt(nodes))),
    /** @param {number} status */
    stop: (status) => Number(calls.stop(BLOCK, BigInt(status))),
    answer: () => bytes.subarray(BLOCK + 8, BLOCK + 8 + 8 * new Uint32Array(bytes.buffer, BLOCK, 1)[0]),
  };
}
