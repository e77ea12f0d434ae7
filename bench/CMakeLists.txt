add_subdirectory(reference)
add_subdirectory(micro)
add_subdirectory(lines)
add_subdirectory(cases)
