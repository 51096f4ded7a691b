import keras
from keras import layers

UNCOUNTED = {"recurrent_model"}


def real_count(model):
    return model.count_params()


class Scaled(keras.Model):
    def __init__(self):
        super().__init__()
        self.blocks = [layers.Dense(6), layers.LayerNormalization(), layers.Dropout(0.1)]
        self.heads = {"score": layers.Dense(1)}

    def build(self, shape):
        self.gain = self.add_weight(shape=(shape[-1],))

    def call(self, x):
        x = x * self.gain
        for block in self.blocks:
            x = block(x)
        return self.heads["score"](x)


def residual():
    inputs = keras.Input((8, 8, 3))
    x = layers.Conv2D(4, 3, padding="same")(inputs)
    shared = layers.SeparableConv2D(4, 3, padding="same")
    x = x + shared(shared(x))
    layers.Dense(99)(x)
    x = layers.concatenate([x, keras.ops.relu(layers.DepthwiseConv2D(1)(x))])
    inner = keras.Sequential([layers.GlobalAveragePooling2D(), layers.Dense(5)])
    return keras.Model(inputs, [inner(x), layers.Conv2DTranspose(2, 3)(x)])


stack_model = keras.Sequential(
    [
        keras.Input((12, 12, 1)),
        layers.Rescaling(0.5),
        layers.Conv2D(4, 3, use_bias=False),
        layers.BatchNormalization(),
        layers.GroupNormalization(2),
        layers.MaxPooling2D(),
        layers.Flatten(),
        layers.Dense(3),
    ]
)
text_model = keras.Sequential(
    [keras.Input((5,), dtype="int32"), layers.Embedding(20, 4), layers.TimeDistributed(layers.Dense(2))]
)
recurrent_model = keras.Sequential([keras.Input((5, 3)), layers.LSTM(4), layers.Dense(2)])
graph_model = residual()
scaled_model = Scaled()
scaled_model(keras.ops.ones((2, 7)))
