from .core.errors import InputError as InputError
from .core.errors import LimitError as LimitError
from .core.errors import UptonError as UptonError
from .core.graph import Graph as Graph
