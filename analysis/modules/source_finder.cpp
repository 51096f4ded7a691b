#include "analysis/modules/source_finder.h"

#include <algorithm>
#include <utility>

#include "analysis/modules/embedded_catalog.h"
#include "analysis/modules/text_search.h"

namespace tensorls {
namespace {

// The path within the built-in catalog, if that is where it lies.
std::optional<std::string_view> catalog_path(std::string_view path) {
  if (!path.starts_with(kBuiltInCatalog)) return std::nullopt;
  return path.substr(std::min(path.size(), kBuiltInCatalog.size() + 1));
}

std::vector<FolderEntry> list_catalog(std::string_view folder) {
  std::vector<FolderEntry> entries;
  for (const CatalogFile& file : embedded_catalog()) {
    if (!folder.empty() && !lies_in(file.path, folder)) continue;
    const std::string_view rest = file.path.substr(folder.empty() ? 0 : folder.size() + 1);
    const std::string_view name = rest.substr(0, rest.find('/'));
    if (entries.empty() || entries.back().name != name) entries.push_back({std::string(name), name != rest});
  }
  return entries;
}

const FolderEntry* first_with_prefix(const std::vector<FolderEntry>& entries, const std::string& prefix) {
  const auto found = std::ranges::lower_bound(entries, prefix, {}, &FolderEntry::name);
  return found != entries.end() && found->name.starts_with(prefix) ? &*found : nullptr;
}

bool has_entry(const std::vector<FolderEntry>& entries, const std::string& name, bool is_folder) {
  const FolderEntry* entry = first_with_prefix(entries, name);
  return entry != nullptr && entry->name == name && entry->is_folder == is_folder;
}

}  // namespace

std::optional<std::string> SourceFinder::read(const std::string& path) {
  {
    const std::scoped_lock lock(mutex_);
    read_.insert(path);
  }
  const std::optional<std::string_view> inner = catalog_path(path);
  if (!inner) return files_->read(path);
  const std::span<const CatalogFile> files = embedded_catalog();
  const auto found = std::ranges::find(files, *inner, &CatalogFile::path);
  return found == files.end() ? std::nullopt : std::optional(std::string(found->text));
}

std::optional<SourceFinder::Words> SourceFinder::ask(const std::string& path, const std::string& question,
                                                     const std::function<Words(std::string_view)>& search) {
  const std::string key = path + '\n' + question;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  }
  const std::optional<std::string> text = read(path);
  std::optional<Words> answer = text ? std::optional(search(*text)) : std::nullopt;
  const std::scoped_lock lock(mutex_);
  return answers_[key] = std::move(answer);
}

bool SourceFinder::forget_read(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  return read_.erase(path) > 0;
}

std::vector<FolderEntry> SourceFinder::read_folder(const std::string& folder) const {
  const std::optional<std::string_view> inner = catalog_path(folder);
  std::vector<FolderEntry> entries = inner ? list_catalog(*inner) : files_->list(folder);
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

std::shared_ptr<const std::vector<FolderEntry>> SourceFinder::list(const std::string& folder) {
  const std::scoped_lock lock(mutex_);
  auto& listing = listings_[folder];
  if (!listing) listing = std::make_shared<const std::vector<FolderEntry>>(read_folder(folder));
  return listing;
}

std::string SourceFinder::read_script_imports(const std::string& path) {
  const std::string text = files_->read(path).value_or("");
  const bool may_be_script =
      is_named_as_script(path) || !is_package(folder_of(path)) || has_word(text, "__main__");
  return may_be_script ? lines_with_word(text, "import") : "";
}

std::shared_ptr<const std::string> SourceFinder::script_imports(const std::string& path) {
  const std::scoped_lock lock(scripts_mutex_);
  auto& lines = script_imports_[path];
  if (!lines) lines = std::make_shared<const std::string>(read_script_imports(path));
  return lines;
}

bool SourceFinder::is_package(const std::string& folder) {
  return has_entry(*list(folder), "__init__.py", false);
}

std::optional<ModuleLocation> SourceFinder::locate(const std::string& folder, std::string_view name) {
  const auto entries = list(folder);
  const std::string stem(name);
  const std::string path = folder + "/" + stem;
  const bool has_folder = has_entry(*entries, stem, true);
  if (has_folder && is_package(path)) return ModuleLocation{path + "/__init__.py", path, true};
  if (has_entry(*entries, stem + ".py", false)) return ModuleLocation{path + ".py", folder, false};
  if (has_folder) return ModuleLocation{"", path, true};
  const FolderEntry* other = first_with_prefix(*entries, stem + ".");
  if (other != nullptr && (other->name.ends_with(".so") || other->name.ends_with(".pyd"))) {
    return ModuleLocation{"", path, false};
  }
  return std::nullopt;
}

bool SourceFinder::refresh_script_imports(const std::string& path) {
  const std::scoped_lock lock(scripts_mutex_);
  const auto known = script_imports_.find(path);
  if (known == script_imports_.end()) return false;
  const auto lines = std::make_shared<const std::string>(read_script_imports(path));
  return *std::exchange(known->second, lines) != *lines;
}

bool SourceFinder::refresh_folders(const std::string& path) {
  const auto same = [](const FolderEntry& one, const FolderEntry& other) {
    return one.name == other.name && one.is_folder == other.is_folder;
  };
  const std::scoped_lock lock(mutex_);
  bool changed = false;
  for (std::string folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    const auto known = listings_.find(folder);
    if (known == listings_.end()) continue;
    std::vector<FolderEntry> entries = read_folder(folder);
    if (std::ranges::equal(entries, *known->second, same)) break;
    known->second = std::make_shared<const std::vector<FolderEntry>>(std::move(entries));
    changed = true;
  }
  return changed;
}

bool is_named_as_script(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.find("train") != std::string_view::npos || name.find("main") != std::string_view::npos;
}

std::string folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : path.substr(0, slash));
}

bool lies_in(std::string_view path, std::string_view folder) {
  return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

bool is_left_unread(std::string_view top_level_name) {
  constexpr std::string_view kNames =
      "IPython aiohttp altair bokeh boto3 click comet_ml dask datasets evaluate fastapi filelock flask "
      "fsspec gradio "
      "h5py "
      "httpx imageio jinja2 librosa lightgbm loguru matplotlib mlflow networkx nltk numba onnx onnxruntime "
      "openai "
      "optuna plotly polars psutil pyarrow pydantic ray regex requests rich scipy seaborn setuptools skimage "
      "sklearn spacy sqlalchemy statsmodels streamlit sympy tensorboard tensorboardX triton typer urllib3 "
      "wandb "
      "xgboost";
  return has_word(kNames, top_level_name);
}

bool is_standard_library(std::string_view top_level_name) {
  constexpr std::string_view kNames =
      "__future__ _collections_abc _thread abc aifc annotationlib antigravity argparse array ast asynchat "
      "asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi "
      "cgitb chunk cmath cmd code codecs codeop collections colorsys compileall compression concurrent "
      "configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm "
      "decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl "
      "filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob "
      "graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io "
      "ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal "
      "math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath "
      "nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes "
      "pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr "
      "pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched "
      "secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver "
      "spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct "
      "subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios "
      "textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty "
      "turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref "
      "webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo ";
  return has_word(kNames, top_level_name);
}

}  // namespace tensorls
