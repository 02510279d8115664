"""Optimise the kernel's bitcode."""

from collections.abc import Collection
from typing import Any


def optimised(
    bitcode: bytes, hosts: str, machine: Any = None, entries: Collection[str] = ()
) -> bytes:
    """Optimise bitcode, together with some of the functions of `hosts.py`.

    Without a `machine` it suits any processor, and without `entries` it keeps them all.
    """
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    whole = llvm.parse_bitcode(bitcode)
    if machine:
        whole.triple = machine.triple
        whole.data_layout = str(machine.target_data)
    from_host = llvm.parse_assembly(hosts)
    from_host.triple = whole.triple
    from_host.data_layout = whole.data_layout
    whole.link_in(from_host)
    for symbol in *whole.functions, *whole.global_variables:
        maker, _, name = symbol.name.partition("_")
        is_entry = maker == "klondike" and (name in entries or not entries)
        if not (is_entry or symbol.is_declaration):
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
