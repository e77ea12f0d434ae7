# Writes OUTPUT, a table of the text of SOURCES by their paths below ROOT.
set(code "#include \"effects/glsl_compiler.hpp\"\nnamespace sconce {\nconstexpr EmbeddedSource kSources[] = {\n")
foreach(source IN LISTS SOURCES)
  file(READ ${source} text)
  file(RELATIVE_PATH path ${ROOT} ${source})
  string(APPEND code "{\"${path}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}};\nstd::span<const EmbeddedSource> embeddedSources() { return kSources; }\n}\n")
