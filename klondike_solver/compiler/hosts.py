"""The few functions that translated code needs from outside, in LLVM's text.

Each stands for one in `language.py` or `kernel/board/variant.py`. It is first given the address of
the variant's two rules. One that is left out is imported, as WebAssembly's are from JavaScript.
"""

# The standard game's rules are constants, so the code for the other variants falls away.
STANDARD_RULES = """
define i64 @host_use_variant(ptr %variant, i64 %spaces, i64 %build) alwaysinline { ret i64 0 }
define i64 @host_spaces(ptr %variant) alwaysinline { ret i64 0 }
define i64 @host_build(ptr %variant) alwaysinline { ret i64 0 }
"""

# The tag tells LLVM that no store to a record changes the rules.
ANY_RULES = """
define i64 @host_use_variant(ptr %variant, i64 %spaces, i64 %build) alwaysinline {
  %second = getelementptr i64, ptr %variant, i64 1
  store i64 %spaces, ptr %variant, !tbaa !0
  store i64 %build, ptr %second, !tbaa !0
  ret i64 0
}
define i64 @host_spaces(ptr %variant) alwaysinline {
  %spaces = load i64, ptr %variant, !tbaa !0
  ret i64 %spaces
}
define i64 @host_build(ptr %variant) alwaysinline {
  %second = getelementptr i64, ptr %variant, i64 1
  %build = load i64, ptr %second, !tbaa !0
  ret i64 %build
}
!0 = !{!1, !1, i64 0}
!1 = !{!"variant", !2, i64 0}
!2 = !{!"kernel"}
"""

CALL_BACK = """
define i64 @host_call_back(ptr %variant, i64 %address, i64 %number) {
  %function = inttoptr i64 %address to ptr
  %result = call i64 %function(i64 %number)
  ret i64 %result
}
"""

# An export has no watcher. The JavaScript module has memory of its own, and a C program may do
# anything with the solver's between calls.
IN_MODULE = """
define i64 @host_call_back(ptr %variant, i64 %address, i64 %number) { ret i64 0 }
define i64 @host_export_keeps_memory(ptr %variant) { ret i64 1 }
"""
IN_OBJECT = """
define i64 @host_call_back(ptr %variant, i64 %address, i64 %number) { ret i64 0 }
define i64 @host_export_keeps_memory(ptr %variant) { ret i64 0 }
"""


def exported_data(data: bytes) -> str:
    """A constant that holds some data, and the function that gives its address."""
    escaped = "\\" + data.hex("\\")
    return f"""
@host_data = constant [{len(data)} x i8] c"{escaped}", align 16
define i64 @host_exported_data(ptr %variant) {{
  %address = ptrtoint ptr @host_data to i64
  ret i64 %address
}}
"""
