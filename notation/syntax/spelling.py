from notation.syntax.characters import normalise as normalise  # SHIM
from notation.syntax.names import Named as Named  # SHIM
from notation.syntax.names import as_name as as_name  # SHIM
from notation.syntax.names import english_name as english_name  # SHIM
from notation.syntax.names import nearest as nearest  # SHIM
