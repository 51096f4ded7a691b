# Writes the worker's modules as C++ string literals.
file(GLOB paths ${FOLDER}/*.py)
file(WRITE ${OUTPUT} "#include \"runtime/embedded_worker.h\"
namespace tensorls::runtime {
std::map<std::string, std::string> worker_modules() {
return {\n")
foreach(path IN LISTS paths)
  cmake_path(GET path STEM name)
  file(READ ${path} text)
  file(APPEND ${OUTPUT} "{\"${name}\", R\"worker(${text})worker\"},\n")
endforeach()
file(APPEND ${OUTPUT} "};\n}\n}\n")
