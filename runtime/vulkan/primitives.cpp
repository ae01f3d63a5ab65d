#include "vulkan/primitives.h"

#include "shaders/bounds_comp.h"
#include "shaders/expand_comp.h"
#include "shaders/lights_comp.h"
#include "shaders/list_comp.h"
#include "shaders/merge_comp.h"
#include "shaders/move_comp.h"
#include "shaders/plan_comp.h"
#include "shaders/radix_comp.h"
#include "shaders/rank_comp.h"
#include "shaders/report_comp.h"
#include "shaders/route_comp.h"
#include "shaders/shift_comp.h"
#include "shaders/strips_comp.h"

namespace rparticle::runtime {

rp_result Primitives::build(const Device& device) {
    if (*move != VK_NULL_HANDLE) return RP_OK;
    RP_TRY(device.create_compute_pipeline(plan_comp, plan));
    RP_TRY(device.create_compute_pipeline(expand_comp, expand));
    RP_TRY(device.create_compute_pipeline(rank_comp, rank));
    RP_TRY(device.create_compute_pipeline(route_comp, route));
    RP_TRY(device.create_compute_pipeline(shift_comp, shift));
    RP_TRY(device.create_compute_pipeline(report_comp, report));
    RP_TRY(device.create_compute_pipeline(bounds_comp, bounds));
    return device.create_compute_pipeline(move_comp, move);
}

rp_result Primitives::build_for_drawing(const Device& device) {
    if (*lights != VK_NULL_HANDLE) return RP_OK;
    RP_TRY(device.create_compute_pipeline(list_comp, list));
    RP_TRY(device.create_compute_pipeline(radix_comp, radix));
    RP_TRY(device.create_compute_pipeline(merge_comp, merge));
    RP_TRY(device.create_compute_pipeline(strips_comp, strips));
    return device.create_compute_pipeline(lights_comp, lights);
}

}  // namespace rparticle::runtime
