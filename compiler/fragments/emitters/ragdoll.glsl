/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "A rig of a person who is 1.75 m tall and weighs 75 kg. It stands on its position with its arms out, and faces +Z.",
  "body": "rig",
  "uses": ["in_body", "bodily", "rigged", "jointed"],
  "defaults": {
    "pieces": [
      { "name": "hips", "shape": "capsule", "size": [0.22, 0.36], "position": [0, 0.98, 0], "rotation": [0, 0, 90], "mass": 12 },
      { "name": "belly", "shape": "capsule", "size": [0.2, 0.31], "position": [0, 1.15, 0], "rotation": [0, 0, 90], "mass": 9 },
      { "name": "chest", "shape": "capsule", "size": [0.25, 0.38], "position": [0, 1.35, 0], "rotation": [0, 0, 90], "mass": 14 },
      { "name": "head", "shape": "capsule", "size": [0.2, 0.25], "position": [0, 1.63, 0], "mass": 5 },
      { "name": "left arm", "shape": "capsule", "size": [0.11, 0.36], "position": [0.35, 1.4, 0], "rotation": [0, 0, 90], "mass": 2.5 },
      { "name": "left forearm", "shape": "capsule", "size": [0.09, 0.42], "position": [0.68, 1.4, 0], "rotation": [0, 0, 90], "mass": 2 },
      { "name": "left thigh", "shape": "capsule", "size": [0.16, 0.5], "position": [0.1, 0.7, 0], "mass": 8 },
      { "name": "left shin", "shape": "capsule", "size": [0.12, 0.5], "position": [0.1, 0.27, 0], "mass": 5 },
      { "name": "right arm", "shape": "capsule", "size": [0.11, 0.36], "position": [-0.35, 1.4, 0], "rotation": [0, 0, 90], "mass": 2.5 },
      { "name": "right forearm", "shape": "capsule", "size": [0.09, 0.42], "position": [-0.68, 1.4, 0], "rotation": [0, 0, 90], "mass": 2 },
      { "name": "right thigh", "shape": "capsule", "size": [0.16, 0.5], "position": [-0.1, 0.7, 0], "mass": 8 },
      { "name": "right shin", "shape": "capsule", "size": [0.12, 0.5], "position": [-0.1, 0.27, 0], "mass": 5 }
    ],
    "joints": [
      { "kind": "ball", "piece": "belly", "to": "hips", "position": [0, 1.07, 0], "axis": [0, 1, 0], "min_angle": -15, "max_angle": 15, "swing": 25, "friction": 3 },
      { "kind": "ball", "piece": "chest", "to": "belly", "position": [0, 1.24, 0], "axis": [0, 1, 0], "min_angle": -20, "max_angle": 20, "swing": 25, "friction": 3 },
      { "kind": "ball", "piece": "head", "to": "chest", "position": [0, 1.5, 0], "axis": [0, 1, 0], "min_angle": -55, "max_angle": 55, "swing": 35, "friction": 0.6 },
      { "kind": "ball", "piece": "left arm", "to": "chest", "position": [0.22, 1.4, 0], "axis": [1, 0, 0], "min_angle": -45, "max_angle": 45, "swing": 85, "friction": 0.5 },
      { "kind": "hinge", "piece": "left forearm", "to": "left arm", "position": [0.5, 1.4, 0], "axis": [0, -1, 0], "min_angle": 0, "max_angle": 140, "friction": 0.3 },
      { "kind": "ball", "piece": "left thigh", "to": "hips", "position": [0.1, 0.9, 0], "axis": [0, -1, 0], "min_angle": -20, "max_angle": 20, "swing": 60, "friction": 2 },
      { "kind": "hinge", "piece": "left shin", "to": "left thigh", "position": [0.1, 0.48, 0], "axis": [1, 0, 0], "min_angle": 0, "max_angle": 135, "friction": 1 },
      { "kind": "ball", "piece": "right arm", "to": "chest", "position": [-0.22, 1.4, 0], "axis": [-1, 0, 0], "min_angle": -45, "max_angle": 45, "swing": 85, "friction": 0.5 },
      { "kind": "hinge", "piece": "right forearm", "to": "right arm", "position": [-0.5, 1.4, 0], "axis": [0, 1, 0], "min_angle": 0, "max_angle": 140, "friction": 0.3 },
      { "kind": "ball", "piece": "right thigh", "to": "hips", "position": [-0.1, 0.9, 0], "axis": [0, -1, 0], "min_angle": -20, "max_angle": 20, "swing": 60, "friction": 2 },
      { "kind": "hinge", "piece": "right shin", "to": "right thigh", "position": [-0.1, 0.48, 0], "axis": [1, 0, 0], "min_angle": 0, "max_angle": 135, "friction": 1 }
    ]
  }
}
*/
