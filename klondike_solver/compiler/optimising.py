"""Optimise the kernel's bitcode."""

from collections.abc import Collection
from typing import Any

RULE_SYMBOLS = "klondike_spaces", "klondike_build"


def optimised(
    bitcode: bytes, is_standard: bool, machine: Any = None, entries: Collection[str] = ()
) -> bytes:
    """Optimise bitcode.

    If it `is_standard`, the code for the other variants of the rules falls away. Without a
    `machine` it suits any processor, and without `entries` it keeps them all.
    """
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    whole = llvm.parse_bitcode(bitcode)
    if machine:
        whole.triple = machine.triple
        whole.data_layout = str(machine.target_data)
    kind = "constant" if is_standard else "global"
    rules = llvm.parse_assembly("".join(f"@{name} = {kind} i64 0\n" for name in RULE_SYMBOLS))
    rules.triple = whole.triple
    rules.data_layout = whole.data_layout
    whole.link_in(rules)
    for symbol in *whole.functions, *whole.global_variables:
        maker, _, name = symbol.name.partition("_")
        is_entry = maker == "klondike" and (name in entries or not entries)
        is_public = not is_standard if symbol.name in RULE_SYMBOLS else is_entry
        if not (is_public or symbol.is_declaration):
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    machine = machine or llvm.Target.from_default_triple().create_target_machine()
    passes = llvm.create_pass_builder(machine, tuning)
    first = llvm.create_new_module_pass_manager()  # each function shrinks before it is copied
    first.add_global_dead_code_eliminate_pass()
    first.add_sroa_pass()
    first.add_simplify_cfg_pass()
    first.run(whole, passes)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    return bytes(whole.as_bitcode())
