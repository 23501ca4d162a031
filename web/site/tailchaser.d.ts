// What wasm-bindgen writes beside these files, as far as they use it.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
