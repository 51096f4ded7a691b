#include "analysis/diagnostics/rule.h"

#include <algorithm>

namespace tensorls {
namespace {

constexpr Rule kRules[] = {
    {"shape-mismatch", Severity::Error, "Sizes that must agree differ.",
     "The operation needs two sizes to be equal, to broadcast, or to hold the same number of elements, and "
     "they "
     "do not. The notes show where each size came from.",
     R"(import torch

features = torch.zeros(8, 32)
weights = torch.zeros(16, 4)
scores = features @ weights
)"},
    {"rank-mismatch", Severity::Error, "A tensor has the wrong number of axes.",
     "The operation accepts only some numbers of axes. A batch or channel axis is often missing, or one of "
     "size 1 "
     "was left in.",
     R"(import torch

image = torch.zeros(28, 28)
edges = torch.nn.Conv2d(1, 8, kernel_size=3)(image)
)"},
    {"invalid-axis", Severity::Error, "An axis does not exist, or is named twice.",
     "A tensor with n axes has the axes -n to n - 1. A reduction, an index or a squeeze may have removed the "
     "one "
     "that was meant.",
     R"(import torch

scores = torch.zeros(8, 10)
totals = scores.sum(dim=2)
)"},
    {"index-out-of-range", Severity::Error, "An index lies outside its axis.",
     "An axis of size n takes the indices -n to n - 1, and a tensor takes no more indices than it has axes.",
     R"(import torch

boxes = torch.zeros(8, 4)
confidence = boxes[:, 4]
)"},
    {"dtype-mismatch", Severity::Error, "An operation does not accept this dtype.",
     "Matrix products and layers do not promote their operands, indices must be integers, and many functions "
     "need "
     "floating point. Arrays from NumPy are float64 unless they were made otherwise.",
     R"(import torch

features = torch.zeros(8, 32, dtype=torch.float64)
scores = torch.nn.Linear(32, 10)(features)
)"},
    {"device-mismatch", Severity::Error, "Tensors that meet are on different devices.",
     "Operands must be on one device. Moving a module moves its parameters and buffers, but not tensors kept "
     "as "
     "plain attributes or made inside `forward`.",
     R"(import torch

features = torch.zeros(8, 32, device="cuda")
shifted = features + torch.ones(32)
)"},
    {"invalid-argument", Severity::Error, "A call has a missing, unknown or unacceptable argument.",
     "The framework rejects this call whatever the tensors hold: a keyword that it does not have, too few or "
     "too "
     "many arguments, or a value outside those it allows.",
     R"(import torch

layer = torch.nn.Linear(32, 10, use_bias=False)
)"},
    {"unknown-member", Severity::Error, "A tensor has no member of this name.",
     "The name is misspelled, or belongs to another framework. The message gives the nearest name, or this "
     "framework's spelling.",
     R"(import torch

labels = torch.zeros(8).astype(torch.int64)
)"},
    {"member-misuse", Severity::Error, "A property is used as a method, or a method as a property.",
     "A property cannot be called, a method cannot be subscripted, and a read-only property cannot be "
     "assigned.",
     R"(import torch

batch = torch.zeros(8, 32)
rows = batch.size[0]
)"},
    {"non-contiguous-view", Severity::Error, "`view` is asked for a shape that needs a copy.",
     "After a transpose or a permutation the elements are no longer in order in memory, so their axes cannot "
     "be "
     "merged in place. Use `reshape`, or call `contiguous` first.",
     R"(import torch

heads = torch.zeros(2, 4, 16, 8).transpose(1, 2)
merged = heads.view(2, 16, 32)
)"},
    {"autograd-misuse", Severity::Error, "An operation conflicts with gradient tracking.",
     "A tensor that requires grad cannot become a NumPy array, nor be changed in place while it is a leaf. "
     "`backward` needs a tensor that requires grad, and a scalar unless it is given a gradient.",
     R"(import torch

weights = torch.zeros(8, requires_grad=True)
array = weights.numpy()
)"},
    {"ambiguous-truth", Severity::Error, "A tensor of several elements is used as a condition.",
     "`if`, `while`, `and`, `or` and `not` need one truth value. Reduce with `any` or `all`, or combine "
     "masks with "
     "`&` and `|`.",
     R"(import torch

scores = torch.zeros(8)
if scores > 0:
    print("positive")
)"},
    {"failed-assertion", Severity::Error, "An assertion about a tensor is certain to fail.",
     "The condition is false for the shapes that reach it.",
     R"(import torch

images = torch.zeros(8, 1, 28, 28)
assert images.shape[1] == 3
)"},
    {"contract-violation", Severity::Error, "A tensor does not match its annotation.",
     "A jaxtyping annotation states the axes and dtype of a parameter or result. Within one call, an axis "
     "name "
     "stands for one size.",
     R"(import torch
from jaxtyping import Float


def length(points: Float[torch.Tensor, "count 3"]):
    return points.norm(dim=1)


length(torch.zeros(8, 2))
)"},
    {"accidental-broadcast", Severity::Warning, "A column is broadcast against a row, probably by accident.",
     "[N, 1] against [N] gives [N, N], so the program runs but compares every prediction with every target. "
     "Squeeze the column, or write `[:, None]` in place where all pairs are meant.",
     R"(import torch

predictions = torch.nn.Linear(32, 1)(torch.zeros(8, 32))
loss = torch.nn.functional.mse_loss(predictions, torch.zeros(8))
)"},
    {"discarded-result", Severity::Warning, "The result of a tensor method is thrown away.",
     "Methods such as `to` and `view` return a new tensor and leave their own as it was. Assign the result.",
     R"(import torch

batch = torch.zeros(8, 32)
batch.to(torch.float16)
)"},
    {"double-softmax", Severity::Warning, "Probabilities are given to a loss that wants logits.",
     "The loss applies softmax itself. Applying it twice flattens the gradients, so the model learns slowly.",
     R"(import torch

probabilities = torch.randn(8, 10).softmax(dim=1)
loss = torch.nn.functional.cross_entropy(probabilities, torch.zeros(8, dtype=torch.int64))
)"},
    {"degenerate-softmax", Severity::Warning, "Softmax is taken over an axis of size 1.",
     "The result is 1 whatever the input. Choose another axis, or use a sigmoid for a single score.",
     R"(import torch

probabilities = torch.randn(8, 1).softmax(dim=1)
)"},
    {"eager-only", Severity::Error, "The value of a symbolic tensor is needed.",
     "While `tf.function`, `Dataset.map` or a Keras model builds a graph, tensors have shapes but no values. "
     "Use the framework's own operations, or move the code into `tf.py_function`.",
     R"(import tensorflow as tf


@tf.function
def peak(wave):
    return wave.numpy().max()


peak(tf.ones(8))
)"},
    {"variable-in-graph", Severity::Error, "A compiled function makes a variable on every call.",
     "A `tf.function` may make variables only the first time that it runs. Make them outside it, or in a "
     "layer's `build`.",
     R"(import tensorflow as tf


@tf.function
def scale(x):
    return x * tf.Variable(2.0)


scale(tf.ones(8))
)"},
    {"graph-control-flow", Severity::Error, "A variable changes its type in a branch or loop of a graph.",
     "A branch or loop that depends on a tensor becomes part of the graph. Both branches must give each "
     "variable the same dtype and structure, and a loop must also keep its shape, unless it has shape "
     "invariants.",
     R"(import tensorflow as tf


@tf.function
def grow(steps):
    trail = tf.ones(1)
    for _ in tf.range(steps):
        trail = tf.concat([trail, trail], 0)
    return trail


grow(tf.constant(3))
)"},
    {"traced-side-effect", Severity::Warning,
     "Python code in a compiled function runs only while it is traced.",
     "Later calls replay the graph, so a counter stops counting, a random number from NumPy stays the same, "
     "and "
     "a list in a graph loop gets one item. Use a variable, the framework's random numbers or a "
     "`TensorArray`.",
     R"(import numpy as np
import tensorflow as tf


@tf.function
def jitter(x):
    return x + np.random.uniform()


jitter(tf.ones(8))
)"},
    {"traced-value", Severity::Error, "The value of an array is needed while it is being traced.",
     "Inside `jax.jit`, `vmap` or a `lax` loop an array has a shape and a dtype but no value. It cannot "
     "decide an `if`, give a size or go to NumPy, and it must not be kept after the trace has ended.",
     R"(import jax

relu = jax.jit(lambda x: x if x > 0 else 0.0)
relu(1.0)
)"},
    {"loop-carry-mismatch", Severity::Error, "A compiled loop changes the type of its state.",
     "What the body returns must have the structure, shapes and dtypes of the initial state.",
     R"(import jax
import jax.numpy as jnp

jax.lax.fori_loop(0, 4, lambda step, total: total + jnp.ones(3), 0.0)
)"},
    {"key-reuse", Severity::Warning, "A random key is used twice.",
     "The same key gives the same random bits. Split it, and use each part once.",
     R"(import jax

key = jax.random.key(0)
query = jax.random.normal(key, (8, 8))
value = jax.random.normal(key, (8, 8))
)"},
    {"graph-capture", Severity::Error, "Code that must become one graph cannot be captured.",
     "`torch.compile(fullgraph=True)` and `torch.export` record tensor operations without their values. "
     "They refuse a branch on a tensor, and Python whose effect a graph cannot hold.",
     R"(import torch

clip = torch.compile(lambda x: x / 2 if x.norm() > 1 else x, fullgraph=True)
clip(torch.randn(8))
)"},
    {"graph-break", Severity::Hint, "`torch.compile` ends its graph here.",
     "The line runs in Python and a new graph starts after it. The result is right, but comes more slowly.",
     R"(import torch

clip = torch.compile(lambda x: x / 2 if x.norm() > 1 else x)
clip(torch.randn(8))
)"},
    {"syntax-error", Severity::Error, "The code is not valid Python.",
     "Only the statement that holds the error is skipped; the rest of the file is still analysed.",
     R"(width = = 64
)"},
    {"limit-exceeded", Severity::Warning, "Part of the file is too large or too deeply nested to analyse.",
     "The code may well be valid. What it computes is unknown, and faults inside it are not found.", ""},
    {"unreadable-file", Severity::Error, "A file cannot be read as Python source.",
     "It cannot be opened, is not text, or is not in the encoding that it declares. The message names the "
     "cause.",
     ""},
    {"revealed-type", Severity::Information, "What is known of the argument of `reveal_type`.",
     "`reveal_type(x)` needs no import to be analysed; import it from `typing` if the program is also run.",
     R"(from typing import reveal_type

import torch

reveal_type(torch.zeros(8, 32).T)
)"},
    {"script-unsupported", Severity::Error, "Scripted code uses something that TorchScript lacks.",
     "`torch.jit.script` compiles a subset of Python. Rewrite the line, or mark its function with "
     "`@torch.jit.ignore` or `@torch.jit.unused`.",
     R"(import torch


@torch.jit.script
def positive(x):
    return [row for row in x if row.sum() > 0]
)"},
    {"script-type", Severity::Error, "Scripted code breaks TorchScript's static typing.",
     "Each variable, attribute and result has one type, and a parameter without an annotation is a tensor. "
     "Every branch is compiled, even one that never runs.",
     R"(import torch


@torch.jit.script
def scaled(x, factor=2.0):
    return x * factor
)"},
    {"script-member", Severity::Error, "Scripted code uses a member that only eager code has.",
     "Compiled tensors lack some methods, and a compiled module keeps only the attributes whose values "
     "TorchScript can convert.",
     R"(import torch


@torch.jit.script
def as_mask(x):
    return x.bool()
)"},
    {"stale-shape-comment", Severity::Hint, "A shape comment disagrees with the code.",
     "The comment after an assignment gives a shape that the tensor does not have. One of the two is out of "
     "date.",
     R"(import torch

batch = torch.zeros(8, 32)  # (8, 64)
)"},
};

}  // namespace

std::span<const Rule> all_rules() { return kRules; }

const Rule* find_rule(std::string_view code) {
  const Rule* rule = std::ranges::find(kRules, code, &Rule::code);
  return rule == std::end(kRules) ? nullptr : rule;
}

std::string_view severity_name(Severity severity) {
  switch (severity) {
    case Severity::Error:
      return "error";
    case Severity::Warning:
      return "warning";
    case Severity::Information:
      return "information";
    case Severity::Hint:
      break;
  }
  return "hint";
}

}  // namespace tensorls
