import paddle
from paddle import nn

UNCOUNTED = {"recurrent_model", "encoder_model"}


def real_count(model):
    return sum(int(parameter.size) for parameter in model.parameters())


def real_layers(model):
    return {name: (real_count(layer), None) for name, layer in model.named_sublayers(remove_duplicate=False)}


class Tied(nn.Layer):
    def __init__(self):
        super().__init__()
        self.first = nn.Linear(4, 4)
        self.second = nn.Linear(4, 4)
        self.second.weight = self.first.weight
        self.gain = self.create_parameter([3])
        self.register_buffer("steps", paddle.zeros([7]))


tied_model = Tied()
layers_model = nn.LayerList(
    [
        nn.Conv2D(4, 6, 3, groups=2),
        nn.Conv1DTranspose(2, 4, 3, bias_attr=False),
        nn.Bilinear(2, 3, 4),
        nn.BatchNorm2D(5),
        nn.InstanceNorm2D(5),
        nn.GroupNorm(2, 6),
        nn.LayerNorm([3, 4]),
        nn.PReLU(3),
        nn.Embedding(9, 4),
        nn.MultiHeadAttention(8, 2, kdim=3),
    ]
)
recurrent_model = nn.LayerList([nn.LSTM(3, 5, 2), nn.GRUCell(3, 5), nn.Linear(2, 2)])
encoder_model = nn.Sequential(nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 16), 2))
resnet_model = paddle.vision.models.resnet18()
