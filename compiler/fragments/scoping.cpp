#include "fragments/scoping.h"

#include <algorithm>
#include <vector>

namespace rparticle {
namespace {

bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_name(std::string_view token) {
    return is_word_character(token[0]) && token[0] > '9';
}

/// Notes the macros that directives define, and returns the other tokens.
std::vector<std::string_view> without_directives(const std::vector<std::string_view>& tokens, Names& names) {
    std::vector<std::string_view> code;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] == "#") {
            if (i + 2 < tokens.size() && tokens[i + 1] == "define") names.emplace(tokens[i + 2]);
            while (i < tokens.size() && tokens[i] != "\n") ++i;
        } else if (tokens[i] != "\n") {
            code.push_back(tokens[i]);
        }
    }
    return code;
}

}  // namespace

std::vector<std::string_view> tokenize(std::string_view glsl) {
    std::vector<std::string_view> tokens;
    for (size_t at = 0, end = 0; at < glsl.size(); at = end) {
        const std::string_view rest = glsl.substr(at);
        end = at + 1;
        if (rest.starts_with("//")) {
            end = glsl.find('\n', at);
        } else if (rest.starts_with("/*")) {
            end = std::min(glsl.find("*/", at + 2), glsl.size()) + 2;
        } else if (rest.starts_with("\\\n")) {
            ++end;
        } else if (rest[0] == '"') {
            end = std::min(glsl.find_first_of("\"\n", end), glsl.size());
            tokens.push_back(glsl.substr(at, end - at));
            end += glsl.substr(end).starts_with('"') ? 1 : 0;
        } else if (rest[0] != ' ' && rest[0] != '\t') {
            while (is_word_character(rest[0]) && end < glsl.size() && is_word_character(glsl[end])) ++end;
            tokens.push_back(glsl.substr(at, end - at));
        }
    }
    return tokens;
}

Names defined_names(std::string_view glsl) {
    Names names;
    const std::vector<std::string_view> tokens = without_directives(tokenize(glsl), names);
    int depth = 0;
    bool in_initializer = false;
    for (size_t i = 0; i + 1 < tokens.size(); ++i) {
        const char mark = tokens[i][0];
        depth += mark == '(' || mark == '{' || mark == '[' ? 1 : 0;
        depth -= mark == ')' || mark == '}' || mark == ']' ? 1 : 0;
        if (depth != 0) continue;
        if (mark == '=' || mark == ',' || mark == ';') in_initializer = mark == '=';
        // A declared name follows its type or a comma, and comes before one of these marks.
        const bool follows_type = i > 0 && (is_name(tokens[i - 1]) || tokens[i - 1] == "," || tokens[i - 1] == "]") &&
                                  (tokens[i - 1] != "const" || tokens[i + 1] != "[");
        const bool ends_declarator = std::string_view("(={[;,").find(tokens[i + 1][0]) != std::string_view::npos;
        if (!in_initializer && is_name(tokens[i]) && follows_type && ends_declarator) names.emplace(tokens[i]);
    }
    return names;
}

std::string scope_names(std::string_view glsl, const Names& names, std::string_view prefix) {
    std::string scoped;
    size_t copied = 0;
    std::string_view previous;
    for (const std::string_view token : tokenize(glsl)) {
        if (previous == "." ? token.starts_with(own_attribute_prefix) : names.contains(token)) {
            const auto at = static_cast<size_t>(token.data() - glsl.data());
            scoped.append(glsl.substr(copied, at - copied)).append(prefix);
            copied = at;
        }
        previous = token;
    }
    return scoped.append(glsl.substr(copied));
}

std::string fold_properties(std::string_view glsl, const std::map<std::string, std::string, std::less<>>& constants) {
    if (constants.empty()) return std::string(glsl);
    const std::vector<std::string_view> tokens = tokenize(glsl);
    std::string folded;
    size_t copied = 0;
    for (size_t i = 2; i < tokens.size(); ++i) {
        const auto found =
            tokens[i - 2] == "self" && tokens[i - 1] == "." ? constants.find(tokens[i]) : constants.end();
        if (found == constants.end()) continue;
        folded.append(glsl.substr(copied, tokens[i - 2].data() - glsl.data() - copied)).append(found->second);
        copied = tokens[i].data() - glsl.data() + tokens[i].size();
    }
    return folded.append(glsl.substr(copied));
}

}  // namespace rparticle
