# Writes the catalog's files as C++ string literals.
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*.py)
file(WRITE ${OUTPUT} "#include \"analysis/modules/embedded_catalog.h\"
namespace tensorls {
using namespace std::literals;
std::span<const CatalogFile> embedded_catalog() {
static constexpr CatalogFile kFiles[] = {\n")
foreach(path IN LISTS paths)
  file(READ ${FOLDER}/${path} text)
  file(APPEND ${OUTPUT} "{\"${path}\"sv, R\"catalog(${text})catalog\"sv},\n")
endforeach()
file(APPEND ${OUTPUT} "};\nreturn kFiles;\n}\n}\n")
