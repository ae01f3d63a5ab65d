#include "document/json_slips.h"

#include <algorithm>
#include <array>
#include <optional>

#include "document/diagnostics.h"

namespace rparticle {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::optional<size_t> find_conflict_marker(std::string_view text) {
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
        for (size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
            if (at == 0 || text[at - 1] == '\n') return at;
        }
    }
    return std::nullopt;
}

/// On the token's line, since a curly quote that closes a string lets the parser run on past it.
std::optional<size_t> find_curly_quote(std::string_view text, size_t previous_end, size_t token) {
    const size_t line_start = token == 0 ? 0 : text.rfind('\n', token - 1) + 1;
    const size_t start = previous_end == token ? line_start : token;
    const std::string_view line = text.substr(start, text.find('\n', token) - start);
    size_t first = std::string_view::npos;
    for (const std::string_view quote : {"“", "”", "„", "‘", "’"}) first = std::min(first, line.find(quote));
    return first == std::string_view::npos ? std::nullopt : std::optional(start + first);
}

std::string unexpected(std::string_view rest, std::string_view complaint) {
    if (has(complaint, "UTF-8")) return "this text is not UTF-8; save the file as UTF-8";
    if (has(complaint, "after backslash") || has(complaint, "'\\u'"))
        return R"(a backslash in text is written \\; in a path, / does as well)";
    if (has(complaint, "invalid string"))
        return "this text has no closing quote on its line, or holds a control character";
    if (has(complaint, "number overflow")) return "this number is too large";
    if (rest.starts_with('\'')) return "text goes in double quotes, not single ones";
    const std::string found = in_quotes(rest.substr(0, std::min(rest.find_first_of(" \n,:", 1), size_t{30})));
    if (has(complaint, "expected end of input")) return "unexpected " + found + " after the end of the document";
    if (has(complaint, "expected '}'") || has(complaint, "expected ']'"))
        return "expected a comma or a closing bracket before " + found;
    if (has(complaint, "expected ':'")) return "expected a colon before " + found;
    if (has(complaint, "object key")) return "expected a name in double quotes, not " + found;
    return "expected a number, text in double quotes, a list or an object, not " + found;
}

}  // namespace

Slip explain_slip(std::string_view text, size_t previous_end, size_t token, std::string_view complaint) {
    if (const auto marker = find_conflict_marker(text)) return {*marker, "unresolved merge conflict"};
    if (token >= text.size()) {
        return {token, previous_end == 0 ? "the file is empty" : "the file ends before its brackets are closed"};
    }
    const std::string_view between = text.substr(previous_end, token - previous_end);
    const size_t comma = between.find_first_not_of(" \t\n");
    const bool after_comma = comma != std::string_view::npos && between[comma] == ',';
    if (after_comma && (text[token] == '}' || text[token] == ']'))
        return {previous_end + comma, "trailing comma; remove it"};
    if (between == "," && previous_end > 0 && is_digit(text[previous_end - 1]) && is_digit(text[token])) {
        return {previous_end, "decimal comma; write numbers with a point, as in 0.5"};
    }
    const bool lost_in_text = text[token] != '"' || has(complaint, "invalid string");
    if (const auto quote = find_curly_quote(text, previous_end, token); quote && lost_in_text) {
        return {*quote, "curly quote; use a straight one (\")"};
    }
    return {token, unexpected(text.substr(token), complaint)};
}

}  // namespace rparticle
