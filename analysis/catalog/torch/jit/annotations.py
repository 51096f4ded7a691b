from typing import Any, Dict, List, Optional, Tuple, Union
