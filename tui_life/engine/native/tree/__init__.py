"""Large worlds as quadtrees, in one pool of nodes that all of them share.

pool         the nodes, and the kernels that find and add them
store        who may add nodes, and when they are freed (with the kernels in `collecting`)
tree         `Tree`, the body of a large world, which the rest serve
leaves       leaves as pictures of states, and back
algebra      set operations, shifts and reflections
surveying    population, bounds, and the cells in a window (with the kernels in `walking`)
facts        what is remembered about each node
exchange     a tree as a list of squares, and back
"""
