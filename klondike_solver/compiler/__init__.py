"""Compile the kernel: from its Python to LLVM bitcode, and on to machine code or WebAssembly."""
