#pragma once

#include <QPoint>

#include "model/graph_edits.h"

class QWidget;

namespace rparticle::editor {

/// Best first. Each word of the query must be in a recipe's name, its kind or its help.
std::vector<const Recipe*> search_recipes(const std::vector<Recipe>& recipes, const std::string& query);

/// Opens a searchable list at a point of the screen, and waits for a choice.
std::optional<Recipe> choose_recipe(QWidget& parent, QPoint point, const std::vector<Recipe>& recipes);

}  // namespace rparticle::editor
