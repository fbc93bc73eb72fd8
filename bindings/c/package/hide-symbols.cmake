# Turns cargo's ARCHIVE into one with a single ELF object, in which only FUNCTIONS are global. So its copy of Rust's
# standard library cannot clash with that of another library in the same server. The last argument is the output.
math(EXPR last "${CMAKE_ARGC} - 1")
set(output "${CMAKE_ARGV${last}}")
get_filename_component(folder "${output}" DIRECTORY)
set(object "${folder}/hitmask.o")
set(check COMMAND_ERROR_IS_FATAL ANY)

string(REPLACE "," ";" functions "${FUNCTIONS}")
list(TRANSFORM functions PREPEND --require-defined= OUTPUT_VARIABLE roots)
list(TRANSFORM functions PREPEND --keep-global-symbol= OUTPUT_VARIABLE globals)
set(merge "${LD}" --relocatable --force-group-allocation --strip-debug ${roots} -o "${object}" "${ARCHIVE}")
execute_process(COMMAND ${merge} --gc-sections ${check})
# binutils 2.35 damages the unwind tables when it drops unused code here, as a trial link shows.
execute_process(COMMAND "${LD}" -shared --eh-frame-hdr -o "${folder}/trial.so" "${object}" ERROR_VARIABLE complaints)
if(complaints MATCHES "eh_frame")
  execute_process(COMMAND ${merge} ${check})
endif()
# nm and ar would hand the embedded bitcode to any installed LLVM, and an older one aborts on it.
execute_process(COMMAND "${OBJCOPY}" --remove-section=.llvmbc --remove-section=.llvmcmd "${object}" ${check})

# Imports that only the discarded code needed, such as getaddrinfo, would make a static link warn.
execute_process(COMMAND "${NM}" --undefined-only --portability "${object}" OUTPUT_VARIABLE imports ${check})
string(REGEX REPLACE " [^\n]*" "" imports "${imports}")
file(WRITE "${folder}/imports" "${imports}")
execute_process(COMMAND "${OBJCOPY}" "--strip-unneeded-symbols=${folder}/imports" ${globals} "${object}" ${check})
execute_process(COMMAND "${AR}" rcsD "${output}" "${object}" ${check})
