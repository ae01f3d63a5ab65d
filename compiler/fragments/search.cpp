#include "fragments/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "document/files.h"
#include "document/text.h"

namespace rparticle {

namespace fs = std::filesystem;

namespace {

constexpr size_t max_fragment_bytes = size_t{1} << 20;
constexpr size_t max_files = 1024;

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::vector<fs::path> glsl_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        const fs::path name = entry->path().filename();
        if (lower_case(name.extension().string()) == ".glsl" && !name.string().starts_with('.'))
            files.push_back(folder / name);
    }
    std::ranges::sort(files);
    return files;
}

/// A fragment whose header cannot be read is taken to be of the kind that is wanted, so that its faults are shown.
bool is_of_another_kind(const fs::path& path, std::string_view bytes, NodeKind kind) {
    Diagnostics ignored;
    const std::optional<Fragment> fragment = read_fragment(path.string(), bytes, ignored);
    return fragment && fragment->kind.value_or(kind) != kind && std::ranges::count(typed_kinds, fragment->kind) > 0;
}

}  // namespace

void FragmentSearch::insert_folders(const std::vector<fs::path>& folders) {
    folders_.insert(folders_.begin() + (folders_.empty() ? 0 : 1), folders.begin(), folders.end());
}

std::vector<fs::path> FragmentSearch::folders_for(NodeKind kind) const {
    std::vector<fs::path> folders;
    for (const fs::path& folder : folders_) folders.insert(folders.end(), {folder, folder / section_name(kind)});
    return folders;
}

bool FragmentSearch::load(NodeKind kind, const std::string& name) {
    const auto [entry, is_new] = searched_.try_emplace({kind, name});
    if (is_new) entry->second = search(kind, name);
    return entry->second;
}

bool FragmentSearch::search(NodeKind kind, const std::string& name) {
    if (name.find_first_of("/\\:") != std::string::npos) return true;
    const bool is_known = library_.find(kind, name) != nullptr;
    for (const fs::path& folder : folders_for(kind)) {
        fs::path path = folder / (name + ".glsl");
        const bool is_there = try_place(path);
        // Listing a large folder for every built-in type would be slow.
        for (const fs::path& other : is_known || is_there ? std::vector<fs::path>() : glsl_files_in(folder)) {
            if (lower_case(other.stem().string()) == name) path = other;
        }
        if (!is_file(path)) continue;
        const size_t errors = diagnostics_.error_count();
        const std::optional<std::string> bytes = read(path);
        if (!bytes) return false;
        // A game may well keep a shader called box.glsl beside its effects.
        if (claims_to_be_fragment(*bytes) ? is_of_another_kind(path, *bytes, kind) : is_known) continue;
        if (library_.add(path.string(), *bytes, diagnostics_)) load_includes(path, *bytes);
        return diagnostics_.error_count() == errors;
    }
    if (!is_known) note_missing(folders_for(kind), name + ".glsl");
    return true;
}

bool FragmentSearch::try_place(const fs::path& path) {
    if (is_file(path)) return true;
    passed_over_.insert(path);
    return false;
}

void FragmentSearch::note_missing(const std::vector<fs::path>& folders, const std::string& name) {
    for (size_t i = 0; i < folders.size() && missing_.size() < max_files; ++i) missing_.insert(folders[i] / name);
}

void FragmentSearch::load_all() {
    for (const NodeKind kind : typed_kinds) {
        for (const fs::path& folder : folders_for(kind)) {
            for (const fs::path& path : glsl_files_in(folder)) {
                if (claims_to_be_fragment(read(path).value_or(""))) load(kind, lower_case(path.stem().string()));
            }
        }
    }
}

std::vector<std::string> FragmentSearch::likely_names(NodeKind kind) const {
    std::vector<std::string> names = library_.type_names(kind);
    for (const fs::path& folder : folders_for(kind)) {
        for (const fs::path& path : glsl_files_in(folder)) {
            const std::string name = lower_case(path.stem().string());
            if (std::ranges::count(names, name) == 0 && !searched_.contains({kind, name})) names.push_back(name);
        }
    }
    return names;
}

std::optional<std::string> FragmentSearch::read(const fs::path& path) {
    std::string problem = fmt::format("an effect's fragments take {} files at most", max_files);
    const bool is_new = std::ranges::count(inputs_, path) == 0;
    std::optional<std::string> bytes;
    if (!is_new || inputs_.size() < max_files) bytes = read_file(path, max_fragment_bytes, problem);
    if (!bytes) diagnostics_.error(path.string(), {}, "cannot read it: " + problem);
    if (!bytes) note_missing({path.parent_path()}, path.filename().string());
    if (bytes && is_new) inputs_.push_back(path);
    return bytes;
}

void FragmentSearch::load_includes(const fs::path& path, std::string_view bytes) {
    for (const auto& [name, line] : include_lines(normalize_text(bytes))) {
        const GlslFile* known = library_.find_include(name);
        if (known != nullptr && known->is_built_in) continue;
        std::string relative = name;
        std::ranges::replace(relative, '\\', '/');
        fs::path found = path.parent_path() / relative;
        for (size_t i = 0; i < folders_.size() && !try_place(found); ++i) found = folders_[i] / relative;
        std::error_code ignored;
        if (!is_file(found)) {
            note_missing({path.parent_path()}, relative);
            note_missing(folders_, relative);
            if (known == nullptr)
                diagnostics_.error(path.string(), {line, 1}, "there is no file " + in_quotes(name) + " to include");
        } else if (known != nullptr) {
            if (!fs::equivalent(known->file, found, ignored))
                diagnostics_.error(path.string(), {line, 1},
                                   in_quotes(known->file) + " is included by this name already");
        } else if (const std::optional<std::string> text = read(found)) {
            library_.add_include(name, found.string(), *text, diagnostics_);
            load_includes(found, *text);
        }
    }
}

}  // namespace rparticle
