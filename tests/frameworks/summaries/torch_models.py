import copy

import timm
import torch
import torchvision
import transformers
from torch import nn

UNCOUNTED = {"normed_model"}
SHAPES = {}


def real_count(model):
    return sum(parameter.numel() for parameter in model.parameters())


def real_layers(model):
    def note(layer, inputs, output):
        SHAPES.setdefault(layer, output.shape if torch.is_tensor(output) else None)

    if model in (resnet_model, vit_model):
        for layer in model.modules():
            layer.register_forward_hook(note)
        model(images)
    layers = model.named_modules(remove_duplicate=False)
    return {name: (real_count(layer), SHAPES.get(layer)) for name, layer in layers}


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(50, 8)
        block = nn.Linear(8, 8)
        self.same = nn.ModuleList([block] * 3)
        self.copies = nn.ModuleList([copy.deepcopy(block) for _ in range(2)])
        self.unregistered = [nn.Linear(3, 3)]
        self.scales = nn.ParameterList([nn.Parameter(torch.ones(8)) for _ in range(2)])
        self.named = nn.ParameterDict({"gain": nn.Parameter(torch.ones(5))})
        self.register_buffer("steps", torch.zeros(7))
        self.head = nn.Linear(8, 50, bias=False)
        self.head.weight = self.embed.weight


tied_model = Tied().half()
twin_model = copy.deepcopy(tied_model)
layers_model = nn.ModuleList(
    [
        nn.Conv1d(4, 6, 3, groups=2),
        nn.ConvTranspose3d(2, 4, 3, bias=False),
        nn.Bilinear(2, 3, 4),
        nn.BatchNorm2d(5),
        nn.BatchNorm1d(5, affine=False),
        nn.InstanceNorm2d(5, affine=True),
        nn.GroupNorm(2, 6),
        nn.LayerNorm((3, 4), bias=False),
        nn.RMSNorm(6),
        nn.PReLU(3),
        nn.EmbeddingBag(9, 4),
        nn.LSTM(3, 5, 2, bidirectional=True, proj_size=2),
        nn.GRU(3, 5, bias=False),
        nn.RNN(3, 5),
        nn.LSTMCell(3, 5),
        nn.GRUCell(3, 5),
        nn.MultiheadAttention(8, 2, add_bias_kv=True),
        nn.MultiheadAttention(8, 2, kdim=3, vdim=5, bias=False),
        nn.Transformer(8, 2, 2, 2, 16, batch_first=True),
        nn.AdaptiveLogSoftmaxWithLoss(16, 20, [5, 10]),
    ]
)
normed_model = nn.Sequential(nn.utils.weight_norm(nn.Linear(3, 4)), nn.Linear(4, 2))
lazy_model = nn.Sequential(nn.LazyConv2d(4, 3), nn.LazyBatchNorm2d(), nn.Flatten(), nn.LazyLinear(2))
lazy_model(torch.ones(2, 3, 8, 8))

images = torch.ones(2, 3, 32, 32)
resnet_model = torchvision.models.resnet18()
resnet_model.fc = nn.Linear(512, 7)
resnet_model(images)
vit_model = timm.create_model("vit_tiny_patch16_224", img_size=32, depth=2)
vit_model(images)

sizes = {"vocab_size": 99, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
gpt_model = transformers.GPT2LMHeadModel(
    transformers.GPT2Config(vocab_size=99, n_embd=16, n_layer=2, n_head=2)
)
llama_model = transformers.LlamaForCausalLM(transformers.LlamaConfig(intermediate_size=32, **sizes))
bert_model = transformers.BertForMaskedLM(transformers.BertConfig(intermediate_size=32, **sizes))
